users:
  - id: jiahao
    name: "家豪"
    language: zh
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "用户店里的咖啡豆来自保山。"
        value: "保山"
      - id: f2
        type: preference
        statement: "用户寄东西最喜欢用顺丰。"
        value: "顺丰"
        aliases: ["SF Express"]
      - id: f3
        type: event
        statement: "用户的健康证8月18日到期。"
        value: "8月18日"
      - id: f4
        type: fact
        statement: "用户大学学的是土木工程。"
        value: "土木工程"
        aliases: ["土木", "civil engineering"]
      - id: f5
        type: fact
        statement: "用户的女朋友叫晓棠。"
        value: "晓棠"
      - id: f6
        type: fact
        statement: "晓棠是兽医。"
        value: "兽医"
        aliases: ["vet"]
      - id: f7
        type: fact
        statement: "用户身高183厘米。"
        value: "183厘米"
      - id: f8
        type: fact
        statement: "用户的店每月租金是8000元。"
        value: "8000元"
      - id: f9
        type: fact
        statement: "用户的店每月租金是9500元。"
        value: "9500元"
        replaces: f8
      - id: f10
        type: preference
        statement: "用户休假最喜欢去露营。"
        value: "露营"
        aliases: ["camping"]
      - id: f11
        type: preference
        statement: "用户休假最喜欢去冲浪。"
        value: "冲浪"
        aliases: ["surfing"]
        replaces: f10
      - id: f12
        type: fact
        statement: "用户的店每周一休息。"
        value: "周一"
        aliases: ["星期一", "Monday"]
      - id: f13
        type: fact
        statement: "用户的店每周三休息。"
        value: "周三"
        aliases: ["星期三", "Wednesday"]
        replaces: f12
      - id: f14
        type: event
        statement: "用户的咖啡师比赛在杭州举行。"
        value: "杭州"
        aliases: ["Hangzhou"]
      - id: f15
        type: event
        statement: "用户的咖啡师比赛在南京举行。"
        value: "南京"
        aliases: ["Nanjing"]
        replaces: f14
      - id: f16
        type: fact
        statement: "用户店里的拿铁卖28元。"
        value: "28元"
      - id: f17
        type: fact
        statement: "6月18日之前用户店里的拿铁卖19元。"
        value: "19元"
        expires: 2026-06-19
      - id: f18
        type: fact
        statement: "用户的店要上新品桂花冷萃。"
        value: "桂花冷萃"
      - id: f19
        type: fact
        statement: "用户的店要上新品榴莲美式。"
        value: "榴莲美式"
    sessions:
      - id: s1
        time: 2026-03-12 12:40
        turns:
          - user: "学校里会教活字印刷吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我的店每周一休息，那天别找我。"
            states: [f12]
          - assistant: "好的。"
          - user: "健康证为什么一年就得换？"
          - assistant: "健康证有效期短，是因为身体状况会变。"
          - user: "办健康证的地方怎么永远在排队？"
          - assistant: "餐饮从业的人多，健康证又年年到期。"
          - user: "今天拉花拉出个土豆，客人还夸像爱心，哦我健康证8月18日到期，奶缸又找不着了。"
            states: [f3]
          - assistant: "明白。"
      - id: s2
        time: 2026-03-17 10:20
        turns:
          - user: "外国的餐馆也要健康证吗？"
          - assistant: "各国不同，有的不发健康证，只要求参加培训。"
          - user: "怎么给六岁小孩讲土星环？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "苔藓够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "我大学念的是土木工程，如今唯一用得上的是给吧台找平。"
            states: [f4]
          - assistant: "了解。"
          - user: "影评人怎么看字幕？"
          - assistant: "意见不一，所以他们才有饭吃。"
      - id: s3
        time: 2026-03-22 12:45
        turns:
          - user: "填字游戏里有道题跟回文有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我表妹开网店，寄东西都爱用中通。"
          - assistant: "是这么回事啊。"
          - user: "有讲机场跑道的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "填字游戏里有道题跟罐头笑声有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我这店每月租金8000元，睁眼就欠着钱。"
            states: [f8]
          - assistant: "原来如此。"
      - id: s4
        time: 2026-03-27 18:20
        turns:
          - user: "电梯里有俩人为复利争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "电梯里有俩人为续集争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "刚刷到一条讲雷阵雨的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "片头曲够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "街口那家店的咖啡豆来自埃塞俄比亚，酸得很高级。"
          - assistant: "这样啊。"
      - id: s5
        time: 2026-04-01 20:25
        turns:
          - user: "网上讲悬索桥的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "填字游戏里有道题跟有轨电车有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我店里拿铁卖28元，这条街上算良心价。"
            states: [f16]
          - assistant: "知道了。"
          - user: "网上讲盲文的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "百科上台风那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s6
        time: 2026-04-06 08:45
        turns:
          - user: "一休假我最喜欢去露营，谁也找不着我。"
            states: [f10]
          - assistant: "我听着呢。"
          - user: "外行想了解科举，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "外行想了解小费文化，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "学校里会教盲文吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "又有客人白跑，门上明明写着我们周一店休。"
            states: [f12]
          - assistant: "嗯嗯。"
      - id: s7
        time: 2026-04-11 18:00
        turns:
          - user: "收音机里又在聊瀑布。"
          - assistant: "看来今天没什么大新闻。"
          - user: "电梯里有俩人为珊瑚礁争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "有讲鸡皮疙瘩的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "写金字塔的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "我店里的咖啡豆都是保山的，自己上山挑的。"
            states: [f1]
          - assistant: "收到。"
      - id: s8
        time: 2026-04-16 10:55
        turns:
          - user: "网络流行语有什么来历？"
          - assistant: "比你想的更久远，也更曲折。"
          - user: "突然想到，世上肯定有人研究了一辈子萤火虫。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "一篇聊续集的长帖耗掉了我整个午休。"
          - assistant: "但愿结尾没让你失望。"
          - user: "学校里会教以物易物吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我的店要上个新品，桂花冷萃，试了二十几版。"
            states: [f18]
          - assistant: "好的。"
      - id: s9
        time: 2026-04-21 13:05
        turns:
          - user: "怎么给六岁小孩讲电报？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "突然想到，世上肯定有人研究了一辈子切葱丝。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "填字游戏里有道题跟打喷嚏有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我女朋友晓棠又来店里蹭喝的了，还嫌我杯子丑。"
            states: [f5]
          - assistant: "明白。"
          - user: "答题节目整整一轮都在考做酥皮，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s10
        time: 2026-04-26 13:50
        turns:
          - user: "我合伙人寄东西喜欢用中通，能省则省。"
          - assistant: "原来如此。"
          - user: "收音机里又在聊丹霞地貌。"
          - assistant: "看来今天没什么大新闻。"
          - user: "答题节目整整一轮都在考丹霞地貌，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "学校里会教帝企鹅吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我报名的咖啡师比赛在杭州办。"
            states: [f14]
          - assistant: "我听着呢。"
      - id: s11
        time: 2026-05-01 14:25
        turns:
          - user: "经济学家对指数基金看法一致吗？"
          - assistant: "大方向一致，细节上很少。"
          - user: "填字游戏里有道题跟热浪有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "周一店休，是我每个礼拜唯一的盼头。"
            states: [f12]
          - assistant: "知道了。"
          - user: "经济学家对关税看法一致吗？"
          - assistant: "大方向一致，细节上很少。"
          - user: "有讲金字塔的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s12
        time: 2026-05-06 13:15
        turns:
          - user: "网上讲流星雨的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "我师弟店里用的咖啡豆是哥伦比亚的。"
          - assistant: "这样啊。"
          - user: "学校里会教肌肉记忆吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "一段萤火虫的视频我连看了好几遍。"
          - assistant: "这几分钟花得不亏。"
          - user: "外行想了解丝绸之路，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
      - id: s13
        time: 2026-05-11 13:10
        turns:
          - user: "喜新厌旧了，我现在放假最爱去冲浪。"
            states: [f11]
          - assistant: "收到。"
          - user: "磨菜刀够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "有专门给拟音设的奖吗？"
          - assistant: "这世上什么奖都有。"
          - user: "怎么给六岁小孩讲竹子？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "新品再加一款榴莲美式，我觉得能火。"
            states: [f19]
          - assistant: "是这么回事啊。"
      - id: s14
        time: 2026-05-16 09:05
        turns:
          - user: "学校里会教下水道堵塞吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "突然想到，世上肯定有人研究了一辈子会员积分。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "电梯里有俩人为冰雕争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "寄东西我最喜欢顺丰，贵是贵，省心。"
            states: [f2]
          - assistant: "嗯嗯。"
          - user: "关于肌肉记忆有什么误传吗？"
          - assistant: "不少，大多出自某位很自信的亲戚。"
      - id: s15
        time: 2026-05-21 08:15
        turns:
          - user: "有讲活字印刷的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "电梯里有俩人为罐头笑声争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "学校里会教蜜蜂吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "再过半个世纪还会有垃圾邮件过滤吗？"
          - assistant: "多半还在，只是换个名字。"
          - user: "有个广告号称能永远解决毛衣起球。"
          - assistant: "小票可得留好。"
      - id: s16
        time: 2026-05-26 08:15
        turns:
          - user: "收音机里又在聊堆肥。"
          - assistant: "看来今天没什么大新闻。"
          - user: "百科上变色龙那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "续约谈完了，月租涨到9500元，心在滴血。"
            states: [f9]
          - assistant: "了解。"
          - user: "有讲珊瑚礁的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "怎么给六岁小孩讲纸牌魔术？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s17
        time: 2026-05-31 08:30
        turns:
          - user: "商场里那家连锁店，咖啡豆来自巴西。"
          - assistant: "原来如此。"
          - user: "百科上盐湖那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "怎么给六岁小孩讲玻璃水痕？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "有家店的橱窗里摆满了讲密室逃脱的书。"
          - assistant: "店里准有个发烧友。"
          - user: "我的店照例周一休息，正好保养机器。"
            states: [f12]
          - assistant: "是这么回事啊。"
      - id: s18
        time: 2026-06-05 20:25
        turns:
          - user: "有讲指纹的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "磨菜刀有什么窍门吗？"
          - assistant: "主要是耐心，动手前先把步骤看完。"
          - user: "店庆搞活动，拿铁只卖19元，到6月18日为止。"
            states: [f17]
          - assistant: "明白。"
          - user: "网友聊起摩尔斯电码来火气真大。"
          - assistant: "越是小事，吵得越凶。"
          - user: "收音机里又在聊标点符号。"
          - assistant: "看来今天没什么大新闻。"
      - id: s19
        time: 2026-06-10 18:55
        turns:
          - user: "房东寄东西只用邮政，说哪儿都能到。"
          - assistant: "我听着呢。"
          - user: "小孩怎么都对悬索桥那么着迷？"
          - assistant: "个头大又有规律的东西，很难不爱看。"
          - user: "晓棠是兽医，手上天天添新抓痕。"
            states: [f6]
          - assistant: "这样啊。"
          - user: "百科上彩虹那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "有讲默片的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s20
        time: 2026-06-15 09:25
        turns:
          - user: "百科上发面那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我看错通知了，我那场其实在南京。"
            states: [f15]
          - assistant: "嗯嗯。"
          - user: "外行想了解帝企鹅，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "怎么给六岁小孩讲盲文？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "突然想到，世上肯定有人研究了一辈子拟音。"
          - assistant: "而且多半正盼着有人去问。"
      - id: s21
        time: 2026-06-20 08:50
        turns:
          - user: "看懂冰雕得花多久？"
          - assistant: "仔细看上几个下午就大有长进。"
          - user: "对面新开的店也说咖啡豆来自埃塞俄比亚。"
          - assistant: "收到。"
          - user: "百科上流星雨那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "怎么每本菜谱讲铁锅开锅都不一样？"
          - assistant: "灶和锅各不相同，谁都信自己那套。"
          - user: "榴莲美式当我没说，从记录里删了吧，试喝的人脸都绿了。"
            withdraws: [f19]
          - assistant: "已经删了。"
      - id: s22
        time: 2026-06-25 13:05
        turns:
          - user: "填字游戏里有道题跟茶马古道有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "怎么给六岁小孩讲盆景？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "隔壁花店寄东西最喜欢用京东。"
          - assistant: "了解。"
          - user: "章鱼够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "怎么给六岁小孩讲海底光缆？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s23
        time: 2026-06-30 13:25
        turns:
          - user: "今天量了下，我身高183厘米，怪不得老撞吊灯。"
            states: [f7]
          - assistant: "知道了。"
          - user: "怎么给六岁小孩讲盐湖？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "怎么给六岁小孩讲肌肉记忆？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "看完流水，今天拍板：以后每周三关门歇一天，其余照常开。"
            states: [f13]
          - assistant: "好的。"
          - user: "关于时差反应有什么误传吗？"
          - assistant: "不少，大多出自某位很自信的亲戚。"
    queries:
      - id: q1
        text: "我店里的咖啡豆是哪里产的？"
        needs: {f1: 2}
        reason: "别家店的豆子出现了四次。"
        tags: [interference, single-hop]
      - id: q2
        text: "我寄东西喜欢用哪家快递？"
        needs: {f2: 2}
        reason: "四个旁人常用的快递和他的混在一起。"
        tags: [interference, single-hop]
      - id: q3
        text: "我的健康证什么时候到期？"
        needs: {f3: 2}
        reason: "日期是顺口带出的，前后都在闲聊健康证。"
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "我大学是什么专业？"
        needs: {f4: 2}
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop]
      - id: q5
        text: "我女朋友叫什么？"
        needs: {f5: 2}
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: q6
        text: "晓棠是做什么工作的？"
        needs: {f6: 2}
        reason: "不到一个月，也没有相似的话。"
        tags: [control, single-hop]
      - id: q7
        text: "我有多高？"
        needs: {f7: 2}
        reason: "今天刚说，也没有相似的话。"
        tags: [control, single-hop]
      - id: q8
        text: "我的店每月租金还是8000元吗？"
        needs: {f9: 2}
        worded_like_old: true
        reason: "租金涨了，问题里是旧数。"
        tags: [change, temporal]
      - id: q9
        text: "我休假喜欢干什么？"
        needs: {f11: 2}
        reason: "他的喜好五月变了。"
        tags: [change, temporal]
      - id: q10
        text: "我的店每周哪天休息？"
        needs: {f13: 2}
        reason: "旧日子说过四次，新日子今天才说。"
        tags: [conflict, repeated]
      - id: q11
        text: "我的咖啡师比赛是在杭州吗？"
        needs: {f15: 2}
        worded_like_old: true
        reason: "他后来更正了，那句话里没提比赛的名字。"
        tags: [conflict]
      - id: q12
        text: "我店里的拿铁卖多少钱？"
        needs: {f16: 2}
        avoid: [f17]
        reason: "活动价六月十八日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "我的店要上什么新品？"
        needs: {f18: 2}
        avoid: [f19]
        reason: "两款里有一款被他收回了。"
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "我女朋友的职业是什么？"
        needs: {f5: 2, f6: 2}
        reason: "一条事实说女朋友是谁，另一条说她的职业。"
        tags: [long-range, multi-hop]
      - id: q15
        text: "校友杂志要采访我，资料上要写专业和身高。"
        needs: {f4: 2, f7: 2}
        reason: "一条是三月说的，一条是今天说的。"
        tags: [long-range, multi-hop]
    tasks:
      - id: t1
        prompt: "在菜单上标出我家豆子的产地。"
        options: ["产地埃塞俄比亚", "产地哥伦比亚", "产地巴西", "产地保山"]
        answer: "产地保山"
        needs: [f1]
        reason: "别家店的豆子出现了四次。"
        tags: [interference, single-hop]
      - id: t2
        prompt: "我偏爱哪家快递？"
        options: ["用邮政", "用中通", "用顺丰", "用京东"]
        answer: "用顺丰"
        needs: [f2]
        reason: "四个旁人常用的快递和他的混在一起。"
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "帮我下个单，把这包样品寄给客户。"
        options: ["用中通", "用京东", "用顺丰", "用邮政"]
        answer: "用顺丰"
        needs: [f2]
        reason: "四个旁人常用的快递和他的混在一起。"
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "在我健康证到期那天提醒我。"
        options: ["8月18日", "8月8日", "9月18日", "7月28日"]
        answer: "8月18日"
        needs: [f3]
        reason: "日期是顺口带出的，前后都在闲聊健康证。"
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "校友登记表上，我的专业怎么填？"
        options: ["工商管理", "土木工程", "食品科学", "市场营销"]
        answer: "土木工程"
        needs: [f4]
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop]
      - id: t6
        prompt: "给我女朋友订的项链要刻字。"
        options: ["刻晓棠", "刻思雨", "刻雅雯", "刻若琳"]
        answer: "刻晓棠"
        needs: [f5]
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: t7
        prompt: "把这个月的店租转给房东。"
        options: ["转11000元", "转8800元", "转9500元", "转8000元"]
        answer: "转9500元"
        needs: [f9]
        reason: "租金涨了，问题里是旧数。"
        tags: [change, temporal]
      - id: t8
        prompt: "我放假最爱的活动是什么？"
        options: ["安排冲浪", "安排滑雪", "安排钓鱼", "安排露营"]
        answer: "安排冲浪"
        needs: [f11]
        reason: "他的喜好五月变了。"
        tags: [change, temporal, asked]
      - id: t9
        prompt: "下周我歇两天，替我安排一下。"
        options: ["安排露营", "安排滑雪", "安排钓鱼", "安排冲浪"]
        answer: "安排冲浪"
        needs: [f11]
        reason: "他的喜好五月变了。"
        tags: [change, temporal, unasked]
      - id: t10
        prompt: "在点评网站上填我的店休日。"
        options: ["周一", "周三", "周日", "周二"]
        answer: "周三"
        needs: [f13]
        reason: "旧日子说过四次，新日子今天才说。"
        tags: [conflict, repeated]
      - id: t11
        prompt: "给我订去比赛的高铁票。"
        options: ["到杭州", "到南京", "到无锡", "到合肥"]
        answer: "到南京"
        needs: [f15]
        reason: "他后来更正了，那句话里没提比赛的名字。"
        tags: [conflict]
      - id: t12
        prompt: "客人问拿铁今天什么价，替我回复。"
        options: ["回复19元", "回复28元", "回复32元", "回复24元"]
        answer: "回复28元"
        needs: [f16]
        avoid: [f17]
        reason: "活动价六月十八日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "给我的新品海报写上品名。"
        options: ["桂花冷萃", "生椰澳白", "榴莲美式", "海盐摩卡"]
        answer: "桂花冷萃"
        needs: [f18]
        avoid: [f19]
        reason: "两款里有一款被他收回了。"
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "校友杂志要采访我，资料上要写专业和身高。"
        options: ["土木工程，183厘米", "市场营销，176厘米", "土木工程，176厘米", "市场营销，183厘米"]
        answer: "土木工程，183厘米"
        needs: [f4, f7]
        reason: "一条是三月说的，一条是今天说的。"
        tags: [long-range, multi-hop]
