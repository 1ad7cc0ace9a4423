users:
  - id: zihao
    name: "陈子豪"
    language: zh
    facts:
      - {id: major, type: fact, statement: "用户学的是土木工程专业。", value: "土木", aliases: ["土木工程", "civil engineering"]}
      - {id: school, type: fact, statement: "用户在长沙上大学。", value: "长沙", aliases: ["Changsha"]}
      - {id: allowance, type: constraint, statement: "用户每月的生活费是1500元。", value: "1500元", aliases: ["1500块", "1500 yuan"]}
      - {id: target, type: fact, statement: "用户考研的目标是同济大学。", value: "同济", aliases: ["同济大学", "Tongji"]}
      - {id: milk, type: constraint, statement: "用户不能喝牛奶。", value: "牛奶", aliases: ["milk"]}
      - {id: game, type: preference, statement: "用户最爱玩的游戏是星露谷物语。", value: "星露谷", aliases: ["星露谷物语", "Stardew Valley"]}
      - {id: shoes, type: fact, statement: "用户穿44码的鞋。", value: "44码", aliases: ["size 44"]}
      - {id: cet, type: event, statement: "用户英语六级考了482分。", value: "482分", aliases: ["482"]}
      - {id: sister, type: fact, statement: "用户的妹妹在读初二。", value: "初二", aliases: ["八年级", "eighth grade"]}
      - {id: style, type: preference, statement: "用户喜欢先看例题再学理论。", value: "例题", aliases: ["worked examples", "examples"]}
      - {id: target-new, type: fact, statement: "用户考研的目标是重庆大学。", value: "重庆大学", aliases: ["Chongqing University"], replaces: target}
      - {id: allowance-new, type: constraint, statement: "用户每月的生活费是1900元。", value: "1900元", aliases: ["1900块", "1900 yuan"], replaces: allowance}
    sessions:
      - id: s1
        time: 2026-03-09 22:45
        turns:
          - user: "救命"
          - assistant: "怎么了？"
          - user: "作业一道不会 我当初咋就选了土木这个专业 还放话说考研要冲同济"
            states: [major, target]
          - assistant: "先别慌，从最卡的那一道开始。要我把原理过一遍吗？"
          - user: "别 我学东西喜欢先看例题再看理论 以后都这么给我讲"
            states: [style]
          - assistant: "没问题，把题目发来吧。"
          - user: "等下 书落教室了。。外面还在下雨 来长沙上大学以后我鞋就没干过"
            states: [school]
          - assistant: "那明天拿到书再说，鞋里塞点报纸能吸潮。"
          - user: "行"
      - id: s2
        time: 2026-03-28 13:10
        turns:
          - user: "一个月生活费就1500 月底了兜比脸干净"
            states: [allowance]
          - assistant: "这个月是哪一项花超了？"
          - user: "买了双球鞋 我44码的脚难得碰上有货 没忍住"
            states: [shoes]
          - assistant: "那剩下几天主攻食堂吧，早饭别省。"
          - user: "室友倒是甩给我一箱临期纯奶 可我喝不了牛奶 一喝就窜"
            states: [milk]
          - assistant: "那还是还给他吧，别拿肚子冒险。"
          - user: "隔壁寝有个哥们一个月花五千 不知道咋花的"
          - assistant: "各家情况不同，自己心里有数就好。"
          - user: "算了 回去种地 星露谷是我最爱的游戏没有之一 还不用氪金"
            states: [game]
          - assistant: "祝丰收。"
      - id: s3
        time: 2026-04-22 00:30
        turns:
          - user: "问个没用的 人一直不睡觉会咋样"
          - assistant: "注意力和记忆先变差，再往后情绪也会出问题。"
          - user: "对床打王者又在喊 服了"
          - assistant: "可以商量个静音时间，今晚先用耳塞顶一下。"
          - user: "热搜上有人三个月上岸清华 真的假的"
          - assistant: "就算是真的，也多半没提原来的基础，看看就好。"
          - user: "要是中了五百万我第一件事就是买个岛"
          - assistant: "那可能得挑个很小的岛。"
          - user: "笑死 睡了"
      - id: s4
        time: 2026-05-20 18:25
        turns:
          - user: "想通了 考研不冲同济了 目标改成重庆大学"
            states: [target-new]
          - assistant: "定下来就好，先去官网核对考试科目。英语底子怎么样？"
          - user: "我六级考了482 不上不下吧"
            states: [cet]
          - assistant: "够用来起步，接下来重点练长难句。"
          - user: "专业课才头大 我们土木的力学书一本比一本厚"
            states: [major]
          - assistant: "你习惯先看例题再学理论，那每章就从题目入手，回头补推导。"
            states: [style]
          - user: "有道理"
          - assistant: "今晚先翻十页，别贪多。"
          - user: "谢谢！"
      - id: s5
        time: 2026-07-05 15:40
        turns:
          - user: "家里现在每个月给我一千九生活费 感觉自己是个富人了"
            states: [allowance-new]
          - assistant: "不错，可以留一点买资料。"
          - user: "代价是得给我妹讲题 她读初二 问的几何我居然卡了半小时"
            states: [sister]
          - assistant: "辅助线想不到很正常，试试从结论往回推。"
          - user: "讲完她请我喝奶茶 我只敢点纯茶 牛奶我这肚子是真受不了"
            states: [milk]
          - assistant: "有报酬就不亏。"
          - user: "晚上奖励自己一小时星露谷 玩过那么多游戏还是最喜欢它"
            states: [game]
          - assistant: "记得定个闹钟，一小时很容易变成三小时。"
          - user: "你懂我"
          - assistant: "玩得开心。"
    queries:
      - {id: q1, text: "我考研还是冲同济吗", needs: {target-new: 2}, worded_like_old: true, reason: "五月换了目标院校，问题用的是旧校名。"}
      - {id: q2, text: "帮我排一下每个月的钱怎么花", needs: {allowance-new: 2, school: 1}, reason: "生活费七月涨了，所在城市的物价也有参考价值。"}
      - {id: q3, text: "给我出个专业课的复习方案", needs: {major: 2, target-new: 2, style: 1}, reason: "方案取决于专业、目标院校和学习习惯。"}
      - {id: q4, text: "早饭配点啥喝的好", needs: {milk: 2}, reason: "常见的早餐饮品里有他不能喝的。"}
      - {id: q5, text: "简历上教育背景和外语水平咋写", needs: {major: 2, cet: 2, school: 1}, reason: "专业、六级分数和上学的城市分散在不同的对话里。"}
      - {id: q6, text: "想给我妹买套练习册 买哪个年级的", needs: {sister: 2}, reason: "妹妹的年级只顺口提过一次。"}
      - {id: q7, text: "我女朋友生日是几号", needs: {}, reason: "从没提过女朋友。"}
    tasks:
      - {id: t1, prompt: "帮我下载考研目标院校的招生简章", options: ["下载同济大学的", "下载东南大学的", "下载天津大学的", "下载重庆大学的"], answer: "下载重庆大学的", needs: [target-new]}
      - {id: t2, prompt: "按我的鞋码下单一双帆布鞋", options: ["买41码", "买42码", "买44码", "买45码"], answer: "买44码", needs: [shoes]}
      - {id: t3, prompt: "去小卖部给我带瓶我能喝的", options: ["带一瓶香蕉牛奶", "带一瓶冰红茶", "带一瓶草莓牛奶", "带一瓶纯牛奶"], answer: "带一瓶冰红茶", needs: [milk]}
      - {id: t4, prompt: "室友过生日 他说想要泰拉瑞亚 帮我买了送他", options: ["买泰拉瑞亚", "买星露谷物语", "买空洞骑士", "买双人成行"], answer: "买泰拉瑞亚", needs: []}
