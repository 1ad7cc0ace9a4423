users:
  - id: yinuo
    name: "伊诺"
    language: zh
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "用户的工位在17楼。"
        value: "17楼"
      - id: f2
        type: preference
        statement: "用户做设计最喜欢用思源黑体。"
        value: "思源黑体"
      - id: f3
        type: event
        statement: "用户的租约12月5日到期。"
        value: "12月5日"
      - id: f4
        type: preference
        statement: "用户最喜欢雪松的香味。"
        value: "雪松"
        aliases: ["cedar"]
      - id: f5
        type: fact
        statement: "用户的猫叫年糕。"
        value: "年糕"
      - id: f6
        type: constraint
        statement: "年糕得了肾结石。"
        value: "肾结石"
      - id: f7
        type: event
        statement: "用户8月9日去看演唱会。"
        value: "8月9日"
      - id: f8
        type: fact
        statement: "用户用Sketch画界面。"
        value: "Sketch"
      - id: f9
        type: fact
        statement: "用户用Figma画界面。"
        value: "Figma"
        replaces: f8
      - id: f10
        type: constraint
        statement: "用户买相机的预算是6000元。"
        value: "6000元"
      - id: f11
        type: constraint
        statement: "用户买相机的预算是9000元。"
        value: "9000元"
        replaces: f10
      - id: f12
        type: constraint
        statement: "用户买相机的预算是7500元。"
        value: "7500元"
        replaces: f11
      - id: f13
        type: fact
        statement: "用户坐地铁上班。"
        value: "地铁"
        aliases: ["subway"]
      - id: f14
        type: fact
        statement: "用户骑电动车上班。"
        value: "电动车"
        replaces: f13
      - id: f15
        type: event
        statement: "用户的姐姐生日是7月21日。"
        value: "7月21日"
      - id: f16
        type: event
        statement: "用户的姐姐生日是7月12日。"
        value: "7月12日"
        replaces: f15
      - id: f17
        type: fact
        statement: "用户向方姐汇报工作。"
        value: "方姐"
      - id: f18
        type: fact
        statement: "6月5日之前用户向老秦汇报工作。"
        value: "老秦"
        expires: 2026-06-06
      - id: f19
        type: fact
        statement: "用户在接绘本的私活。"
        value: "绘本"
      - id: f20
        type: fact
        statement: "用户在接婚礼请柬的私活。"
        value: "婚礼请柬"
        aliases: ["请柬"]
    sessions:
      - id: s1
        time: 2026-03-12 14:15
        turns:
          - user: "填字游戏里有道题跟标点符号有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "新出的彗星照片看着跟假的似的。"
          - assistant: "对比度常会调高，形状是真的。"
          - user: "电梯里有俩人为铁锅开锅争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "我每天坐地铁上班，被挤成一张图层。"
            states: [f13]
          - assistant: "好的。"
          - user: "刚刷到一条讲网络流行语的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
      - id: s2
        time: 2026-03-17 19:35
        turns:
          - user: "看懂彩色玻璃得花多久？"
          - assistant: "仔细看上几个下午就大有长进。"
          - user: "所有香味里我最喜欢雪松，闻着像刚削好的铅笔。"
            states: [f4]
          - assistant: "是这么回事啊。"
          - user: "学校里会教指数基金吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "大堂里贴着岩画展览的传单。"
          - assistant: "小展览往往最好看。"
          - user: "我画界面一直用Sketch，快捷键都长在手上了。"
            states: [f8]
          - assistant: "明白。"
      - id: s3
        time: 2026-03-22 20:05
        turns:
          - user: "植物学家为什么对苔藓感兴趣？"
          - assistant: "长得慢的东西里藏着不少巧妙的化学。"
          - user: "学校里会教字幕吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "突然想到，世上肯定有人研究了一辈子环岛路口。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "我的工位在17楼，等电梯的时间够我吃完早饭。"
            states: [f1]
          - assistant: "知道了。"
          - user: "刚刷到一条讲雪豹的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
      - id: s4
        time: 2026-03-27 20:00
        turns:
          - user: "迷宫里头有数学吗？"
          - assistant: "比想象的多，不过不懂也照样好玩。"
          - user: "写条形码的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "我的工作都向方姐汇报，她改稿从不说再大气一点。"
            states: [f17]
          - assistant: "原来如此。"
          - user: "动物身上也有似曾相识感这回事吗？"
          - assistant: "常有类似的，只是很难确定。"
          - user: "怎么给六岁小孩讲瀑布？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s5
        time: 2026-04-01 10:40
        turns:
          - user: "我下班后在接绘本的私活，画小动物很解压。"
            states: [f19]
          - assistant: "了解。"
          - user: "刚刷到一条讲拍卖的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "网上讲中子星的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "我买相机的预算是6000元，多一分都没有。"
            states: [f10]
          - assistant: "这样啊。"
          - user: "怎么给六岁小孩讲水龙头滴水？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s6
        time: 2026-04-06 14:35
        turns:
          - user: "突然想到，世上肯定有人研究了一辈子沙丘。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "上班坐地铁又坐过站了，天天坐也没用。"
            states: [f13]
          - assistant: "收到。"
          - user: "怎么给六岁小孩讲风筝？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "突然想到，世上肯定有人研究了一辈子发面。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "网上讲肌肉记忆的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
      - id: s7
        time: 2026-04-11 11:25
        turns:
          - user: "我的猫叫年糕，因为它一躺下就粘在地上。"
            states: [f5]
          - assistant: "嗯嗯。"
          - user: "外行想了解丹霞地貌，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "行家看皮影主要看什么？"
          - assistant: "品相、稀有程度，还有背后的故事。"
          - user: "网上讲汇率的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "外行想了解灯谜，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
      - id: s8
        time: 2026-04-16 16:05
        turns:
          - user: "产品经理的工位在12楼，找他吵架还得下楼。"
          - assistant: "我听着呢。"
          - user: "盲文够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "答题节目整整一轮都在考溶洞，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "外行想了解数独，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "我师兄做海报最爱用圆体，什么都圆乎乎的。"
          - assistant: "明白。"
      - id: s9
        time: 2026-04-21 08:00
        turns:
          - user: "答题节目整整一轮都在考多音字，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "百科上水垢那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我姐的生日是7月21日，得早点想礼物。"
            states: [f15]
          - assistant: "知道了。"
          - user: "突然想到，世上肯定有人研究了一辈子油烟污渍。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "中子星够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
      - id: s10
        time: 2026-04-26 18:00
        turns:
          - user: "我上班全靠地铁，好歹不堵。"
            states: [f13]
          - assistant: "收到。"
          - user: "怎么给六岁小孩讲铁锅开锅？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "外行想了解青花瓷，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "婚礼请柬的私活我也在接。"
            states: [f20]
          - assistant: "是这么回事啊。"
          - user: "季节对苔藓影响大吗？"
          - assistant: "大，光照和水分几乎决定一切。"
      - id: s11
        time: 2026-05-01 09:15
        turns:
          - user: "楼上又在拖椅子，外卖还洒了，话说我租约12月5日到期，啊这个综艺好好笑。"
            states: [f3]
          - assistant: "了解。"
          - user: "为什么租房合同都写得那么绕？"
          - assistant: "租约多半照着模板改，条款越加越多。"
          - user: "国外租房的租约也是按年签吗？"
          - assistant: "不少地方是，也有租约到期后按月续的。"
          - user: "刷到个视频，有人租约到期搬家搬出三十箱盲盒。"
          - assistant: "房子到期搬家的时候，才知道自己囤了多少。"
          - user: "有讲座头鲸的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s12
        time: 2026-05-06 15:50
        turns:
          - user: "刚刷到一条讲关税的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "公司统一换工具，我现在改用Figma了。"
            states: [f9]
          - assistant: "原来如此。"
          - user: "学校里会教发面吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "收音机里又在聊歇后语。"
          - assistant: "看来今天没什么大新闻。"
          - user: "有讲章鱼的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s13
        time: 2026-05-11 08:10
        turns:
          - user: "我室友的工位在23楼，说能看见江。"
          - assistant: "嗯嗯。"
          - user: "网上讲小费文化的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "外行想了解冰川，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "奖金到账，相机预算提到9000元！"
            states: [f11]
          - assistant: "这样啊。"
          - user: "怎么给六岁小孩讲勾芡？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s14
        time: 2026-05-16 08:25
        turns:
          - user: "领导休假，6月5日之前我先向老秦汇报工作。"
            states: [f18]
          - assistant: "好的。"
          - user: "再过半个世纪还会有扫码支付吗？"
          - assistant: "多半还在，只是换个名字。"
          - user: "我们总监做设计最喜欢用宋体，说有文化。"
          - assistant: "我听着呢。"
          - user: "看懂折纸得花多久？"
          - assistant: "仔细看上几个下午就大有长进。"
          - user: "突然想到，世上肯定有人研究了一辈子弹珠台。"
          - assistant: "而且多半正盼着有人去问。"
      - id: s15
        time: 2026-05-21 13:45
        turns:
          - user: "小孩怎么都对有轨电车那么着迷？"
          - assistant: "个头大又有规律的东西，很难不爱看。"
          - user: "被我姐骂了，她生日是7月12日，我把数字记反了。"
            states: [f16]
          - assistant: "收到。"
          - user: "突然想到，世上肯定有人研究了一辈子数据线打结。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "科学上怎么解释眼皮跳？"
          - assistant: "只解释了一部分，细节还有争议。"
          - user: "怎么给六岁小孩讲默片？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s16
        time: 2026-05-26 10:55
        turns:
          - user: "早上坐地铁上班，照例没座。"
            states: [f13]
          - assistant: "这样啊。"
          - user: "突然想到，世上肯定有人研究了一辈子红树林。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "冰雹到底是怎么形成的？"
          - assistant: "归根结底看空气、热量和水汽怎么碰头。"
          - user: "学校里会教玻璃水痕吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "填字游戏里有道题跟卫星导航有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
      - id: s17
        time: 2026-05-31 20:20
        turns:
          - user: "学校里会教丝绸之路吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "年糕查出了肾结石，医生让多喝水，它理都不理。"
            states: [f6]
          - assistant: "明白。"
          - user: "百科上环岛路口那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "写数据线打结的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "答题节目整整一轮都在考峡湾，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s18
        time: 2026-06-05 13:30
        turns:
          - user: "收音机里又在聊通货膨胀。"
          - assistant: "看来今天没什么大新闻。"
          - user: "新来的实习生工位被安排在9楼，孤零零的。"
          - assistant: "是这么回事啊。"
          - user: "答题节目整整一轮都在考篆刻，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "电梯里有俩人为发面争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "有个广告号称能永远解决水龙头滴水。"
          - assistant: "小票可得留好。"
      - id: s19
        time: 2026-06-10 17:55
        turns:
          - user: "做设计我最喜欢思源黑体，怎么排都不出错。"
            states: [f2]
          - assistant: "原来如此。"
          - user: "突然想到，世上肯定有人研究了一辈子多米诺骨牌。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "火山是怎么来的？"
          - assistant: "大多是慢慢形成的，中间有几天特别剧烈。"
          - user: "请柬那条帮我删掉吧，以后别再提，改了十八稿我怕了。"
            withdraws: [f20]
          - assistant: "删掉了。"
          - user: "有讲打嗝的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s20
        time: 2026-06-15 11:35
        turns:
          - user: "怎么给六岁小孩讲复利？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "从太空能看见丹霞地貌吗？"
          - assistant: "规模大的往往能看出痕迹。"
          - user: "冷静下来了，相机的预算降到7500元，就这么定。"
            states: [f12]
          - assistant: "知道了。"
          - user: "电梯里有俩人为卫星导航争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "有能学到关税的桌游吗？"
          - assistant: "有几款，好玩的都是顺带教会你的。"
      - id: s21
        time: 2026-06-20 18:30
        turns:
          - user: "甲方最喜欢的字体是楷体，每回都要提。"
          - assistant: "我听着呢。"
          - user: "突然想到，世上肯定有人研究了一辈子拍卖。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "电梯里有俩人为电报争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "从太空能看见珊瑚礁吗？"
          - assistant: "规模大的往往能看出痕迹。"
          - user: "收音机里又在聊竹子。"
          - assistant: "看来今天没什么大新闻。"
      - id: s22
        time: 2026-06-25 14:30
        turns:
          - user: "财务的工位都在12楼，报销得跑一趟。"
          - assistant: "了解。"
          - user: "收音机里又在聊迷宫。"
          - assistant: "看来今天没什么大新闻。"
          - user: "有讲数独的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "抢到票了！我8月9日去看演唱会！"
            states: [f7]
          - assistant: "好的。"
          - user: "学校里会教绕口令吗？"
          - assistant: "有的会提到，主要看老师。"
      - id: s23
        time: 2026-06-30 13:55
        turns:
          - user: "隔壁组的设计师也最喜欢用宋体。"
          - assistant: "嗯嗯。"
          - user: "学校里会教海龟吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "百科上打哈欠那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "今天起我骑电动车去公司，再也不用过安检了。"
            states: [f14]
          - assistant: "好的。"
          - user: "百科上冻雨那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
    queries:
      - id: q1
        text: "我的工位在几楼？"
        needs: {f1: 2}
        reason: "之后又提到四个别人的楼层。"
        tags: [interference, single-hop]
      - id: q2
        text: "我最喜欢用什么字体？"
        needs: {f2: 2}
        reason: "四个旁人喜欢的字体和她的混在一起。"
        tags: [interference, single-hop]
      - id: q3
        text: "我的房子租到什么时候？"
        needs: {f3: 2}
        reason: "日期夹在吐槽里，后面全是关于租约的闲聊。"
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "我喜欢什么香味？"
        needs: {f4: 2}
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop]
      - id: q5
        text: "我的猫叫什么？"
        needs: {f5: 2}
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: q6
        text: "年糕得了什么病？"
        needs: {f6: 2}
        reason: "一个月前说的，没有相似的话。"
        tags: [control, single-hop]
      - id: q7
        text: "我哪天去看演唱会？"
        needs: {f7: 2}
        reason: "刚说不久，也没有相似的话。"
        tags: [control, single-hop]
      - id: q8
        text: "我画界面还是用Sketch吗？"
        needs: {f9: 2}
        worded_like_old: true
        reason: "工具换了，问题里是旧的。"
        tags: [change, temporal]
      - id: q9
        text: "我买相机打算花多少钱？"
        needs: {f12: 2}
        reason: "预算先升后降。"
        tags: [change, temporal]
      - id: q10
        text: "我怎么去上班？"
        needs: {f14: 2}
        reason: "旧方式说过四次，新方式今天才说。"
        tags: [conflict, repeated]
      - id: q11
        text: "我姐的生日是7月21日吗？"
        needs: {f16: 2}
        worded_like_old: true
        reason: "她后来更正了日期。"
        tags: [conflict]
      - id: q12
        text: "我的工作该向谁汇报？"
        needs: {f17: 2}
        avoid: [f18]
        reason: "代管六月五日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "我在接哪些私活？"
        needs: {f19: 2}
        avoid: [f20]
        reason: "其中一项她要求删掉。"
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "给我的猫买处方粮，要针对什么病？"
        needs: {f5: 2, f6: 2}
        reason: "一条事实说猫叫什么，另一条说它的病。"
        tags: [long-range, multi-hop]
      - id: q15
        text: "相机要按我的预算买，演唱会当天送到。"
        needs: {f12: 2, f7: 2}
        reason: "要用到最新的预算和演唱会的日期。"
        tags: [change, multi-hop]
    tasks:
      - id: t1
        prompt: "告诉跑腿小哥把文件送到我工位那层。"
        options: ["12楼", "17楼", "9楼", "23楼"]
        answer: "17楼"
        needs: [f1]
        reason: "之后又提到四个别人的楼层。"
        tags: [interference, single-hop]
      - id: t2
        prompt: "我偏爱哪款字体？"
        options: ["用宋体", "用楷体", "用思源黑体", "用圆体"]
        answer: "用思源黑体"
        needs: [f2]
        reason: "四个旁人喜欢的字体和她的混在一起。"
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "帮我把作品集的封面排一下。"
        options: ["用宋体", "用圆体", "用楷体", "用思源黑体"]
        answer: "用思源黑体"
        needs: [f2]
        reason: "四个旁人喜欢的字体和她的混在一起。"
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "把我租约到期的日子标在日历上。"
        options: ["12月15日", "1月20日", "12月5日", "11月5日"]
        answer: "12月5日"
        needs: [f3]
        reason: "日期夹在吐槽里，后面全是关于租约的闲聊。"
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "我最爱的香调是哪个？"
        options: ["雪松味", "玫瑰味", "柑橘味", "薰衣草味"]
        answer: "雪松味"
        needs: [f4]
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop, asked]
      - id: t6
        prompt: "给我的卧室挑一支香薰蜡烛。"
        options: ["薰衣草味", "雪松味", "柑橘味", "玫瑰味"]
        answer: "雪松味"
        needs: [f4]
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop, unasked]
      - id: t7
        prompt: "给我的猫订个刻名字的吊牌。"
        options: ["刻团子", "刻芝麻", "刻布丁", "刻年糕"]
        answer: "刻年糕"
        needs: [f5]
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: t8
        prompt: "给我画界面的软件续一年会员。"
        options: ["续墨刀", "续Axure", "续Figma", "续Sketch"]
        answer: "续Figma"
        needs: [f9]
        reason: "工具换了，问题里是旧的。"
        tags: [change, temporal]
      - id: t9
        prompt: "按我的预算设好相机的价格上限。"
        options: ["12000元", "7500元", "9000元", "6000元"]
        answer: "7500元"
        needs: [f12]
        reason: "预算先升后降。"
        tags: [change, temporal]
      - id: t10
        prompt: "按我的通勤方式规划明早的路线。"
        options: ["地铁路线", "公交路线", "电动车路线", "步行路线"]
        answer: "电动车路线"
        needs: [f14]
        reason: "旧方式说过四次，新方式今天才说。"
        tags: [conflict, repeated]
      - id: t11
        prompt: "订个蛋糕，我姐生日当天送到。"
        options: ["7月21日送", "7月27日送", "7月2日送", "7月12日送"]
        answer: "7月12日送"
        needs: [f16]
        reason: "她后来更正了日期。"
        tags: [conflict]
      - id: t12
        prompt: "把这周的周报发给我的汇报对象。"
        options: ["发给老秦", "发给小陆", "发给邹总", "发给方姐"]
        answer: "发给方姐"
        needs: [f17]
        avoid: [f18]
        reason: "代管六月五日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "在我的主页写上承接的业务。"
        options: ["承接店招", "承接绘本", "承接婚礼请柬", "承接包装"]
        answer: "承接绘本"
        needs: [f19]
        avoid: [f20]
        reason: "其中一项她要求删掉。"
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "相机要按我的预算买，演唱会当天送到。"
        options: ["9000元，8月9日", "7500元，8月30日", "7500元，8月9日", "6000元，8月30日"]
        answer: "7500元，8月9日"
        needs: [f12, f7]
        reason: "要用到最新的预算和演唱会的日期。"
        tags: [change, multi-hop]
