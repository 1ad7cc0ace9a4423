users:
  - id: shuzhen
    name: "淑贞"
    language: zh
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "用户吃的降糖药是二甲双胍。"
        value: "二甲双胍"
        aliases: ["metformin"]
      - id: f2
        type: preference
        statement: "用户最爱听越剧。"
        value: "越剧"
      - id: f3
        type: fact
        statement: "用户的存折放在饼干盒里。"
        value: "饼干盒"
      - id: f4
        type: fact
        statement: "用户退休前教地理。"
        value: "地理"
        aliases: ["geography"]
      - id: f5
        type: fact
        statement: "用户的外孙叫乐乐。"
        value: "乐乐"
      - id: f6
        type: preference
        statement: "乐乐最爱吃糖醋排骨。"
        value: "糖醋排骨"
      - id: f7
        type: event
        statement: "用户的同学聚会在9月20日。"
        value: "9月20日"
      - id: f8
        type: fact
        statement: "用户在人民公园晨练。"
        value: "人民公园"
      - id: f9
        type: fact
        statement: "用户在文化广场晨练。"
        value: "文化广场"
        replaces: f8
      - id: f10
        type: event
        statement: "用户秋天要去桂林旅游。"
        value: "桂林"
        aliases: ["Guilin"]
      - id: f11
        type: event
        statement: "用户秋天要去敦煌旅游。"
        value: "敦煌"
        aliases: ["Dunhuang"]
        replaces: f10
      - id: f12
        type: preference
        statement: "用户早饭最爱吃小米粥。"
        value: "小米粥"
      - id: f13
        type: preference
        statement: "用户早饭最爱吃荞麦面。"
        value: "荞麦面"
        replaces: f12
      - id: f14
        type: fact
        statement: "用户在中医院看病。"
        value: "中医院"
      - id: f15
        type: fact
        statement: "用户在协和医院看病。"
        value: "协和医院"
        aliases: ["协和"]
        replaces: f14
      - id: f16
        type: fact
        statement: "用户家的钟点工是小翠。"
        value: "小翠"
      - id: f17
        type: fact
        statement: "5月25日之前用户家的钟点工是阿梅。"
        value: "阿梅"
        expires: 2026-05-26
      - id: f18
        type: fact
        statement: "用户买了国债。"
        value: "国债"
      - id: f19
        type: fact
        statement: "用户买了养老理财。"
        value: "养老理财"
    sessions:
      - id: s1
        time: 2026-03-12 14:20
        turns:
          - user: "我退休前教了三十年地理，黑板上随手就能画地图。"
            states: [f4]
          - assistant: "知道了。"
          - user: "毛衣起球够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "有能学到以物易物的桌游吗？"
          - assistant: "有几款，好玩的都是顺带教会你的。"
          - user: "突然想到，世上肯定有人研究了一辈子数据中心。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "早饭我最爱小米粥，养胃。"
            states: [f12]
          - assistant: "收到。"
      - id: s2
        time: 2026-03-17 13:10
        turns:
          - user: "外行想了解油烟污渍，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "突然想到，世上肯定有人研究了一辈子以物易物。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "刚刷到一条讲门轴异响的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "悠悠球里头有数学吗？"
          - assistant: "比想象的多，不过不懂也照样好玩。"
          - user: "收音机里又在聊以物易物。"
          - assistant: "看来今天没什么大新闻。"
      - id: s3
        time: 2026-03-22 11:05
        turns:
          - user: "百科上轮渡那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我每天在人民公园晨练，六点准到。"
            states: [f8]
          - assistant: "明白。"
          - user: "填字游戏里有道题跟冰川有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "再过半个世纪还会有无线充电吗？"
          - assistant: "多半还在，只是换个名字。"
          - user: "收音机里又在聊卧铺列车。"
          - assistant: "看来今天没什么大新闻。"
      - id: s4
        time: 2026-03-27 17:15
        turns:
          - user: "我看病都在中医院。"
            states: [f14]
          - assistant: "是这么回事啊。"
          - user: "刚刷到一条讲磨菜刀的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "怎么每本菜谱讲做酥皮都不一样？"
          - assistant: "灶和锅各不相同，谁都信自己那套。"
          - user: "我家的钟点工是小翠，手脚麻利得很。"
            states: [f16]
          - assistant: "原来如此。"
          - user: "电梯里有俩人为机场跑道争起来了。"
          - assistant: "那几层楼可不够他们争的。"
      - id: s5
        time: 2026-04-01 09:50
        turns:
          - user: "答题节目整整一轮都在考活字印刷，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "戏里头我最爱越剧，那个腔调软得人心都化了。"
            states: [f2]
          - assistant: "我听着呢。"
          - user: "写蜂鸟的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "悬索桥够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "早上又是一碗小米粥，我就好这个。"
            states: [f12]
          - assistant: "嗯嗯。"
      - id: s6
        time: 2026-04-06 19:40
        turns:
          - user: "活字印刷够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "怎么给六岁小孩讲彩色玻璃？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "学校里会教极光吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "亲家母吃的降糖药叫达格列净，说是新药。"
          - assistant: "好的。"
          - user: "写科举的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
      - id: s7
        time: 2026-04-11 09:20
        turns:
          - user: "学校里会教郑和宝船吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "迷宫有世界大赛吗？"
          - assistant: "几乎什么消遣都有比赛。"
          - user: "电梯里有俩人为皮影争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "报好团了，我秋天去桂林旅游。"
            states: [f10]
          - assistant: "这样啊。"
          - user: "电梯里有俩人为种子库争起来了。"
          - assistant: "那几层楼可不够他们争的。"
      - id: s8
        time: 2026-04-16 17:15
        turns:
          - user: "历史学家怎么知道那么多茶马古道的事？"
          - assistant: "靠文献、遗迹，还有没完没了的争论。"
          - user: "突然想到，世上肯定有人研究了一辈子扫码支付。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "我的积蓄买了国债，图个踏实。"
            states: [f18]
          - assistant: "了解。"
          - user: "写网络流行语的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "怎么给六岁小孩讲极光？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s9
        time: 2026-04-21 12:35
        turns:
          - user: "学校里会教苔藓吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我老伴最爱听的戏是秦腔，吼得窗户响。"
          - assistant: "好的。"
          - user: "天文学家是怎么研究环形山的？"
          - assistant: "主要靠耐心地收集光线。"
          - user: "百科上门缝漏风那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "电梯里有俩人为茶马古道争起来了。"
          - assistant: "那几层楼可不够他们争的。"
      - id: s10
        time: 2026-04-26 15:45
        turns:
          - user: "刚刷到一条讲吊高汤的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "主动降噪够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "闺女买的面包我吃不惯，早饭还是小米粥最合我意。"
            states: [f12]
          - assistant: "原来如此。"
          - user: "经济学家对信用评分看法一致吗？"
          - assistant: "大方向一致，细节上很少。"
          - user: "收音机里又在聊回文。"
          - assistant: "看来今天没什么大新闻。"
      - id: s11
        time: 2026-05-01 08:05
        turns:
          - user: "这阵子由阿梅来我家替班做钟点工，做到5月25日。"
            states: [f17]
          - assistant: "了解。"
          - user: "电梯里有俩人为盆景争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "有讲海龟的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "我外孙乐乐来住了两天，家里像遭了贼。"
            states: [f5]
          - assistant: "收到。"
          - user: "网友聊起歇后语来火气真大。"
          - assistant: "越是小事，吵得越凶。"
      - id: s12
        time: 2026-05-06 17:00
        turns:
          - user: "园艺节目讲竹子讲了整整一集。"
          - assistant: "听着就很放松。"
          - user: "我还买了份养老理财，推销的小伙子嘴可甜了。"
            states: [f19]
          - assistant: "知道了。"
          - user: "电视剧里的都江堰靠谱吗？"
          - assistant: "很少靠谱，枯燥的部分最先被剪掉。"
          - user: "我老伴吃的降糖药是阿卡波糖，得跟头一口饭嚼。"
          - assistant: "是这么回事啊。"
          - user: "外行想了解门轴异响，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
      - id: s13
        time: 2026-05-11 10:00
        turns:
          - user: "网上讲拼图的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "电梯里有俩人为绿篱争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "刚从协和医院回来，我看病只去这一家。"
            states: [f15]
          - assistant: "我听着呢。"
          - user: "木版年画够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "答题节目整整一轮都在考红树林，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s14
        time: 2026-05-16 14:25
        turns:
          - user: "写溶洞的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "张老师最爱听黄梅戏，买菜都哼着。"
          - assistant: "嗯嗯。"
          - user: "怎么给六岁小孩讲青花瓷？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "答题节目整整一轮都在考台风，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "网上讲密室逃脱的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
      - id: s15
        time: 2026-05-21 09:10
        turns:
          - user: "我们队换地方了，如今早上都在文化广场练。"
            states: [f9]
          - assistant: "这样啊。"
          - user: "这台电脑的屏保老在放沙丘。"
          - assistant: "也算是免费旅游了。"
          - user: "溶洞是怎么来的？"
          - assistant: "大多是慢慢形成的，中间有几天特别剧烈。"
          - user: "大堂里贴着皮影展览的传单。"
          - assistant: "小展览往往最好看。"
          - user: "卫星导航是谁想出来的？"
          - assistant: "照例是好几拨人差不多同时想到的。"
      - id: s16
        time: 2026-05-26 19:25
        turns:
          - user: "乐乐最爱吃糖醋排骨，一个人能干掉一盘。"
            states: [f6]
          - assistant: "明白。"
          - user: "学校里会教会员积分吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "写雪豹的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "百科上热浪那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我的早饭，小米粥排头一名。"
            states: [f12]
          - assistant: "这样啊。"
      - id: s17
        time: 2026-05-31 12:50
        turns:
          - user: "填字游戏里有道题跟缆车有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "学校里会教轮渡吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "小伙子推销的那份我退掉了，你把这事忘了，别让我闺女知道。"
            withdraws: [f19]
          - assistant: "好，这件事我不再提。"
          - user: "写默片的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "收音机里又在聊视频压缩。"
          - assistant: "看来今天没什么大新闻。"
      - id: s18
        time: 2026-06-05 15:25
        turns:
          - user: "我的降糖药是二甲双胍，饭后吃，一顿不敢落。"
            states: [f1]
          - assistant: "收到。"
          - user: "写歇后语的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "百科上罐头笑声那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我妹妹最喜欢的戏是昆曲，我嫌太慢。"
          - assistant: "嗯嗯。"
          - user: "外行想了解铁锅开锅，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
      - id: s19
        time: 2026-06-10 12:35
        turns:
          - user: "有专门给预告片设的奖吗？"
          - assistant: "这世上什么奖都有。"
          - user: "百科上溶洞那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "那个团没凑够人，我秋天改去敦煌了。"
            states: [f11]
          - assistant: "知道了。"
          - user: "有讲青铜器的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "流星雨够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
      - id: s20
        time: 2026-06-15 17:45
        turns:
          - user: "突然想到，世上肯定有人研究了一辈子默片。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "雪豹够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "收音机里又在聊火山。"
          - assistant: "看来今天没什么大新闻。"
          - user: "楼上张老师的降糖药是格列美脲。"
          - assistant: "明白。"
          - user: "电梯里有俩人为门轴异响争起来了。"
          - assistant: "那几层楼可不够他们争的。"
      - id: s21
        time: 2026-06-20 17:40
        turns:
          - user: "折纸够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "老同学来电话，我们的聚会定在9月20日，五十年没见了。"
            states: [f7]
          - assistant: "原来如此。"
          - user: "填字游戏里有道题跟切葱丝有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "门口修鞋的师傅最爱听秦腔。"
          - assistant: "了解。"
          - user: "收音机里又在聊墙皮脱落。"
          - assistant: "看来今天没什么大新闻。"
      - id: s22
        time: 2026-06-25 18:25
        turns:
          - user: "现在的年轻人是不是都没见过存折？"
          - assistant: "很多人确实没用过存折，钱都放在手机里管。"
          - user: "今天太阳好，被子晒得喷香，存折我收在饼干盒里了，楼下那只花猫又来讨吃的。"
            states: [f3]
          - assistant: "我听着呢。"
          - user: "病友群里好些人吃的降糖药都是阿卡波糖。"
          - assistant: "好的。"
          - user: "电视里有个老头把存折藏得自己都找不着。"
          - assistant: "存折放得太隐蔽，头一个难住的就是自己。"
          - user: "存折放久了字会不会褪掉？"
          - assistant: "存折放在干燥避光的地方，字能留很多年。"
      - id: s23
        time: 2026-06-30 13:20
        turns:
          - user: "写密室逃脱的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "丝绸之路够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "今早吃了荞麦面，血糖稳，味道也好，往后早上我就认它了。"
            states: [f13]
          - assistant: "是这么回事啊。"
          - user: "电梯里有俩人为油烟污渍争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "外行想了解多音字，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
    queries:
      - id: q1
        text: "我吃的是哪种降糖药？"
        needs: {f1: 2}
        reason: "旁人的降糖药出现了四次。"
        tags: [interference, single-hop]
      - id: q2
        text: "我最爱听什么戏？"
        needs: {f2: 2}
        reason: "之后有四句话讲旁人爱听的戏。"
        tags: [interference, single-hop]
      - id: q3
        text: "我的存折放在哪儿了？"
        needs: {f3: 2}
        reason: "夹在家常话里，前后都在闲聊存折。"
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "我当年教哪门课？"
        needs: {f4: 2}
        reason: "这是她说的头一句话。"
        tags: [long-range, single-hop]
      - id: q5
        text: "我外孙叫什么？"
        needs: {f5: 2}
        reason: "五月初提过一次。"
        tags: [long-range, single-hop]
      - id: q6
        text: "乐乐最爱吃什么？"
        needs: {f6: 2}
        reason: "一个多月前说的，没有相似的话。"
        tags: [control, single-hop]
      - id: q7
        text: "我的同学聚会是哪天？"
        needs: {f7: 2}
        reason: "说了不久，也没有相似的话。"
        tags: [control, single-hop]
      - id: q8
        text: "我还在人民公园晨练吗？"
        needs: {f9: 2}
        worded_like_old: true
        reason: "地方换了，问题里是旧的。"
        tags: [change, temporal]
      - id: q9
        text: "我秋天去哪儿旅游？"
        needs: {f11: 2}
        reason: "目的地改过。"
        tags: [change, temporal]
      - id: q10
        text: "我早饭爱吃什么？"
        needs: {f13: 2}
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated]
      - id: q11
        text: "我看病是在中医院吗？"
        needs: {f15: 2}
        worded_like_old: true
        reason: "两句话互相矛盾，后一句没说是改了。"
        tags: [conflict]
      - id: q12
        text: "我家的钟点工是谁？"
        needs: {f16: 2}
        avoid: [f17]
        reason: "替班五月就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "我的钱都买了什么？"
        needs: {f18: 2}
        avoid: [f19]
        reason: "她退掉一份并要求忘掉，却没有点名。"
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "外孙周末来，我该做什么菜？"
        needs: {f5: 2, f6: 2}
        reason: "一条事实说外孙是谁，另一条说他爱吃什么。"
        tags: [long-range, multi-hop]
      - id: q15
        text: "聚会的名牌上要写日期和我教过的科目。"
        needs: {f4: 2, f7: 2}
        reason: "两条事实隔了三个多月。"
        tags: [long-range, multi-hop]
    tasks:
      - id: t1
        prompt: "我的药快吃完了，帮我续一盒。"
        options: ["阿卡波糖", "达格列净", "格列美脲", "二甲双胍"]
        answer: "二甲双胍"
        needs: [f1]
        reason: "旁人的降糖药出现了四次。"
        tags: [interference, single-hop]
      - id: t2
        prompt: "我最喜欢哪个剧种？"
        options: ["订昆曲", "订黄梅戏", "订越剧", "订秦腔"]
        answer: "订越剧"
        needs: [f2]
        reason: "之后有四句话讲旁人爱听的戏。"
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "剧院下个月有几场演出，替我订一场。"
        options: ["订昆曲", "订秦腔", "订越剧", "订黄梅戏"]
        answer: "订越剧"
        needs: [f2]
        reason: "之后有四句话讲旁人爱听的戏。"
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "告诉我儿子去哪儿找我的存折。"
        options: ["枕头底下", "书桌抽屉里", "饼干盒里", "衣柜顶上"]
        answer: "饼干盒里"
        needs: [f3]
        reason: "夹在家常话里，前后都在闲聊存折。"
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "老年大学请我代课，按我的老本行报一门。"
        options: ["报音乐", "报地理", "报语文", "报化学"]
        answer: "报地理"
        needs: [f4]
        reason: "这是她说的头一句话。"
        tags: [long-range, single-hop]
      - id: t6
        prompt: "给我外孙的红包写上名字。"
        options: ["写乐乐", "写康康", "写豆豆", "写壮壮"]
        answer: "写乐乐"
        needs: [f5]
        reason: "五月初提过一次。"
        tags: [long-range, single-hop]
      - id: t7
        prompt: "告诉新队友早上到哪儿找我。"
        options: ["人民公园", "体育中心", "滨河步道", "文化广场"]
        answer: "文化广场"
        needs: [f9]
        reason: "地方换了，问题里是旧的。"
        tags: [change, temporal]
      - id: t8
        prompt: "给我秋天的旅行找份攻略。"
        options: ["黄山攻略", "敦煌攻略", "大理攻略", "桂林攻略"]
        answer: "敦煌攻略"
        needs: [f11]
        reason: "目的地改过。"
        tags: [change, temporal]
      - id: t9
        prompt: "我早饭最喜欢吃哪样？"
        options: ["送菜包子", "送小米粥", "送豆腐脑", "送荞麦面"]
        answer: "送荞麦面"
        needs: [f13]
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated, asked]
      - id: t10
        prompt: "明早让社区食堂给我送一份。"
        options: ["送荞麦面", "送豆腐脑", "送小米粥", "送菜包子"]
        answer: "送荞麦面"
        needs: [f13]
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated, unasked]
      - id: t11
        prompt: "在我常去的医院挂个号。"
        options: ["挂中医院", "挂铁路医院", "挂友谊医院", "挂协和医院"]
        answer: "挂协和医院"
        needs: [f15]
        reason: "两句话互相矛盾，后一句没说是改了。"
        tags: [conflict]
      - id: t12
        prompt: "把这周的工钱转给我家钟点工。"
        options: ["转给阿香", "转给小芹", "转给小翠", "转给阿梅"]
        answer: "转给小翠"
        needs: [f16]
        avoid: [f17]
        reason: "替班五月就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "在家庭账本里登记我持有的产品。"
        options: ["登记股票", "登记养老理财", "登记黄金", "登记国债"]
        answer: "登记国债"
        needs: [f18]
        avoid: [f19]
        reason: "她退掉一份并要求忘掉，却没有点名。"
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "聚会的名牌上要写日期和我教过的科目。"
        options: ["10月11日，化学", "9月20日，地理", "9月20日，化学", "10月11日，地理"]
        answer: "9月20日，地理"
        needs: [f4, f7]
        reason: "两条事实隔了三个多月。"
        tags: [long-range, multi-hop]
